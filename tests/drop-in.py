#!/usr/bin/python3
"""Checks that the built-ins can stand in for another set of presets, such as a cluster's own.

Usage: drop-in.py PROGRAM PRESETS FOLDER...

Each YAML file of each folder is rendered alone, once on PRESETS and once on the built-ins. Whatever renders on PRESETS
must render on the built-ins, with the same objects by kind and name, and the same labels, selectors, ports, route
rules, and container and volume names. Recordings (*.expected.yaml) are no inputs. An input that has one must render on
PRESETS unless the recording says that it was rejected.
"""

import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path


def render(program, path, *flags):
    command = [program, "render", "--namespace", "default", "--allow-empty", "--output", "json", *flags, path]
    return subprocess.run(command, capture_output=True, text=True, stdin=subprocess.DEVNULL, timeout=60, check=False)


def pod_facts(where, template):
    spec = template.get("spec", {})
    yield f"{where} labels", template.get("metadata", {}).get("labels")
    yield f"{where} volumes", sorted(volume["name"] for volume in spec.get("volumes", []))
    for container in spec.get("initContainers", []) + spec.get("containers", []):
        ports = sorted(port["containerPort"] for port in container.get("ports", []))
        yield f"{where} container {container.get('name')} with ports", ports


def facts(output):
    """What other objects, and a service's own overrides, can depend on."""
    for item in json.loads(output)["items"]:
        metadata, spec = item["metadata"], item.get("spec", {})
        where = f"{item['apiVersion']} {item['kind']} {metadata.get('namespace', '')}/{metadata['name']}"
        yield f"{where} with labels", metadata.get("labels", {})
        for key in ("selector", "ports", "targetPorts", "endpointPickerRef", "parentRefs", "rules"):
            if key in spec:
                yield f"{where} {key}", spec[key]
        for owner in (spec, spec.get("leaderWorkerTemplate", {})):
            for key in ("template", "leaderTemplate", "workerTemplate"):
                if key in owner:
                    yield from pod_facts(f"{where} {key}", owner[key])


def was_accepted(path):
    recording = path.with_suffix(".expected.yaml")
    return recording.exists() and not re.search(r"^rejected:", recording.read_text(), re.M)


def problems(program, presets, path):
    """None if there is nothing to compare with."""
    theirs = render(program, path, "--no-builtin-presets", "--presets", presets)
    if theirs.returncode == 1 and not was_accepted(path):
        return None
    if theirs.returncode:
        return [f"does not render on {presets}: {theirs.stderr.strip()}"]
    ours = render(program, path)
    if ours.returncode:
        return [f"does not render on the built-ins: {ours.stderr.strip()}"]
    want, got = dict(facts(theirs.stdout)), dict(facts(ours.stdout))
    return [
        f"{key}: want {want.get(key, 'none')}, got {got.get(key, 'none')}"
        for key in sorted(want.keys() | got.keys())
        if want.get(key) != got.get(key)
    ]


def main(program, presets, *folders):
    failed = False
    for folder in folders:
        paths = [path for path in sorted(Path(folder).glob("*.yaml")) if not path.name.endswith(".expected.yaml")]
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            results = list(pool.map(lambda path: problems(program, presets, path), paths))
        for path, found in zip(paths, results, strict=True):
            for problem in found or []:
                print(f"FAIL {path}: {problem}")
        same, refused = results.count([]), results.count(None)
        print(f"{Path(folder).name}: {same} of {len(paths) - refused} are the same; {refused} refused on those presets")
        failed |= same == 0 or same + refused < len(paths)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) > 3 else __doc__)
