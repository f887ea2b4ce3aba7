"""Rendered manifests that are kept in Git."""

import resource
import shutil

import pytest

from program import INTEGRATIONS, by_identity, dump, llmrender, load, render, routed_service, service, snapshot, write

INVENTORY = ".llmrender-inventory"


def write_out(*objects, flags=(), folder="out", **options):
    return llmrender("render", "-", "--output-dir", folder, *flags, stdin=dump(*objects), **options)


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


def test_each_object_gets_a_file_of_a_stable_name(out):
    assert write_out(routed_service()).stdout == ""
    files = snapshot(out)
    assert load(files.pop(INVENTORY)) == [{"version": 1, "files": sorted(files)}]
    assert {"llm/deployment.apps_chat-kserve.yaml", "llm/service_chat-kserve-workload-svc.yaml"} < files.keys()
    assert sum(name.startswith("_cluster/clusterrolebinding.rbac.authorization.k8s.io_") for name in files) == 1
    assert by_identity([o for text in files.values() for o in load(text)]) == by_identity(render(routed_service()))


def test_unchanged_files_are_not_touched(out):
    write_out(service())
    before = {path: path.stat().st_ino for path in out.rglob("*")}
    write_out(service())
    assert {path: path.stat().st_ino for path in out.rglob("*")} == before


def test_only_our_own_stale_files_go(out, tmp_path):
    write_out(service("a"), service("b"), service("c", "gone"))
    mine = {"kustomization.yaml": b"mine", "llm/service_mine.yaml": b"mine"}
    write(out, {name: text.decode() for name, text in mine.items()})
    write_out(service("a"))
    write_out(service("a"), folder="fresh")
    assert snapshot(out) == snapshot(tmp_path / "fresh") | mine
    assert not (out / "gone").exists()


def test_a_file_of_someone_elses_is_not_overwritten(out):
    write(out, {"llm/deployment.apps_chat-kserve.yaml": "mine"})
    assert "in the way" in write_out(service(), status=2).stderr
    assert snapshot(out) == {"llm/deployment.apps_chat-kserve.yaml": b"mine"}


def test_check_names_the_drift_and_writes_nothing(out):
    write_out(service(), flags=["--check"], status=1)
    assert not out.exists()
    write_out(service("a"), service("b"))
    write_out(service("a"), service("b"), flags=["--check"])
    before = snapshot(out)
    report = write_out(service("a", replicas=5), service("c"), flags=["--check"], status=1).stderr
    for state, name in [("changed", "a"), ("stale", "b"), ("missing", "c")]:
        assert f"{state}: out/llm/deployment.apps_{name}-kserve.yaml" in report
    assert snapshot(out) == before


def test_a_refused_input_changes_nothing(out):
    write_out(service("a"))
    before = snapshot(out)
    write_out(service("b"), service("c", replicas="many"), status=1)
    assert snapshot(out) == before


def test_a_failed_write_changes_nothing(out):
    write_out(service("a"))
    before = snapshot(out)

    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (1500, 1500))

    assert "cannot write" in write_out(service("b"), preexec_fn=limit_file_size, status=2).stderr
    assert snapshot(out) == before


def test_the_run_after_a_killed_one_completes(out, tmp_path):
    # What a run from a to b leaves if it is killed among its renames: both in the inventory, and b half there.
    write_out(service("a"), service("b"))
    half = out / "llm/deployment.apps_b-kserve.yaml"
    half.rename(half.with_name(f".{half.name}.llmrender"))
    write(out, {f".{INVENTORY}.llmrender": "vers"})
    write_out(service("c"))
    write_out(service("c"), folder="fresh")
    assert snapshot(out) == snapshot(tmp_path / "fresh")


@pytest.mark.parametrize(
    ("inventory", "message"),
    [
        ("version: 1\nfiles: [../my_file.yaml]\n", "never writes"),
        ("version: 1\nfiles: [llm/../../my_file.yaml]\n", "never writes"),
        ("version: 2\nfiles: []\n", "upgrade llmrender"),
        ("<<<<<<< HEAD\n", "is damaged"),
    ],
)
def test_a_bad_inventory_removes_nothing(inventory, message, tmp_path):
    write(tmp_path, {"my_file.yaml": "mine", f"out/{INVENTORY}": inventory})
    before = snapshot(tmp_path)
    assert message in write_out(service(), status=2).stderr
    assert snapshot(tmp_path) == before


def test_links_do_not_lead_out_of_the_folder(out, tmp_path):
    write(tmp_path, {"mine/my_file.yaml": "mine", f"out/{INVENTORY}": "version: 1\nfiles: [old/my_file.yaml]\n"})
    for name in "old", "llm":
        (out / name).symlink_to("../mine")
        assert "symbolic link" in write_out(service(), status=2).stderr
        assert snapshot(tmp_path / "mine") == {"my_file.yaml": b"mine"}
        (out / name).unlink()


def test_rendered_output_is_not_read_back_as_input(tmp_path):
    write(tmp_path, {"chat.yaml": service()})
    llmrender("render", ".", "--output-dir", "out")
    write(tmp_path, {"out/llm/deployment.apps_chat-kserve.yaml": service("extra")})
    assert "extra" not in llmrender("render", ".").stdout


def test_the_flux_example(tmp_path):
    shutil.copytree(INTEGRATIONS / "flux", tmp_path, dirs_exist_ok=True)
    llmrender("render", "--check", status=1)
    llmrender("render")
    llmrender("render", "--check")
    before = snapshot(tmp_path / "rendered")
    assert b"kustomize.toolkit.fluxcd.io/substitute: disabled" in before["llm/deployment.apps_qwen-kserve.yaml"]
    # A request for a part is printed, since to write it would remove the rest.
    for part in ["--kind", "Service"], ["models/qwen.yaml"]:
        assert "kind: Service\n" in llmrender("render", *part).stdout
    assert snapshot(tmp_path / "rendered") == before


def test_a_service_beside_rendered_files_is_still_read(tmp_path):
    write(tmp_path, {"models/chat.yaml": routed_service()})
    before = llmrender("render", ".").stdout
    llmrender("render", "models", "--output-dir", "models")
    assert llmrender("render", ".").stdout == before
    llmrender("render", ".", "--output-dir", "models", "--check")


def test_a_misspelt_kind_is_refused_and_removes_nothing(out):
    write_out(service())
    before = snapshot(out)
    assert "did you mean `Deployment`" in write_out(service(), flags=["--kind", "Deploymnt"], status=2).stderr
    assert snapshot(out) == before
