"""Times whole processes: llmrender beside kustomize and Helm, and then on ever larger inputs."""

import argparse
import json
import math
import shlex
import statistics
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

import inputs

Command = list[str | Path]

TURNS = 9
SECONDS_A_TURN = 0.3


@dataclass
class Cost:
    milliseconds: float
    megabytes: float

    def __str__(self) -> str:
        digits = 1 if self.milliseconds < 100 else 0
        return f"{self.milliseconds:,.{digits}f} ms, {self.megabytes:,.1f} MB"


class Bench:
    def __init__(self, program: Path, scratch: Path) -> None:
        self.program = program
        self.scratch = scratch

    def seconds(self, command: Command, runs: int) -> list[float]:
        """With the output read from a pipe."""
        report = self.scratch / "report"
        timer: Command = ["hyperfine", "--shell=none", "--output=pipe", f"--runs={runs}", "--export-json", report]
        subprocess.run([*timer, shlex.join(map(str, command))], check=True, capture_output=True)
        times: list[float] = json.loads(report.read_text())["results"][0]["times"]
        return times

    def peak_megabytes(self, command: Command) -> float:
        report = self.scratch / "report"
        quiet = subprocess.DEVNULL
        subprocess.run(["time", "--format=%M", "--output", report, *command], check=True, stdout=quiet, stderr=quiet)
        return int(report.read_text()) / 1024

    def costs(self, *commands: Command) -> list[Cost]:
        """The commands take turns, so that a slow spell of the machine hits them all alike."""
        runs = [math.ceil(SECONDS_A_TURN / self.seconds(command, 1)[0]) for command in commands]
        times: list[list[float]] = [[] for _ in commands]
        for _ in range(TURNS):
            for index, command in enumerate(commands):
                times[index] += self.seconds(command, runs[index])
        return [
            Cost(statistics.median(taken) * 1000, self.peak_megabytes(command))
            for command, taken in zip(commands, times, strict=True)
        ]

    def render(self, manifests: str, *flags: str | Path) -> Command:
        path = self.scratch / "input.yaml"
        path.write_text(manifests)
        return [self.program, "render", *flags, path]

    def others(self, rendered: str) -> list[Command]:
        """Each is given the finished objects as plain resources, the least work that it could do."""
        folder = self.scratch / "plain"
        (folder / "templates").mkdir(parents=True, exist_ok=True)
        (folder / "templates" / "objects.yaml").write_text(rendered)
        (folder / "kustomization.yaml").write_text("resources: [templates/objects.yaml]\n")
        (folder / "Chart.yaml").write_text("apiVersion: v2\nname: plain\nversion: 1.0.0\n")
        return [["kustomize", "build", folder], ["helm", "template", folder]]

    def compare(self, work: str, command: Command, target: int) -> None:
        rendered = subprocess.run(command, check=True, capture_output=True, text=True).stdout
        ours, kustomize, helm = self.costs(command, *self.others(rendered))
        ratio = min(kustomize.milliseconds, helm.milliseconds) / ours.milliseconds
        print(f"| {work} | {ours} | {kustomize} | {helm} | {ratio:.1f} | {target} |", flush=True)

    def scale(self, work: str, manifests: str) -> None:
        [cost] = self.costs(self.render(manifests))
        print(f"| {work} | {len(manifests) / 1000:,.0f} KB | {cost} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path)
    parser.add_argument("--presets", type=Path, help="a cluster's presets, instead of the built-in ones padded to size")
    arguments = parser.parse_args()

    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(arguments.program.resolve(), Path(scratch))
        presets = arguments.presets or bench.scratch / "presets"
        if not arguments.presets:
            subprocess.run([bench.program, "presets", "export", presets], check=True, capture_output=True)
            inputs.pad_presets(presets)

        print("| Work | llmrender | kustomize | Helm | Times as fast | Target |\n|---|---|---|---|---|---|")
        bench.compare("One service, built-in presets", bench.render(inputs.services(1)), 15)
        bench.compare("One service, presets from disk", bench.render(inputs.services(1), "--presets", presets), 5)
        bench.compare("100 services", bench.render(inputs.services(100)), 20)

        print("\n| Work | Input | llmrender |\n|---|---|---|")
        for grouped in (False, True):
            for count in (100, 1_000, 10_000):
                work = f"{count:,} services" + (f", in groups of {inputs.GROUP_SIZE}" if grouped else "")
                bench.scale(work, inputs.services(count, grouped))
        for factor in (1, 10, 100):
            bench.scale(
                f"One service with {factor} times the usual env, volumes and baseRefs", inputs.wide_service(factor)
            )


if __name__ == "__main__":
    main()
