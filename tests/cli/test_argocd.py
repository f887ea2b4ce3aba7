"""The plugin's commands, under the environment, working folder and exit rules that Argo CD documents."""

import json

import pytest

from program import (
    INTEGRATIONS,
    dump,
    find,
    llmrender,
    load,
    manifest,
    preset,
    render,
    routed_service,
    run,
    service,
    write,
)

PLUGIN = INTEGRATIONS / "argocd/plugin.yaml"
SPEC = load(PLUGIN.read_text())[0]["spec"]
STABLE_POOL = "inference.networking.k8s.io/v1"
ALPHA_POOL = "inference.networking.x-k8s.io/v1alpha2"
ROUTE = "gateway.networking.k8s.io/v1"


@pytest.fixture(autouse=True)
def app(tmp_path):
    folder = tmp_path / "checkout/apps/chat"
    write(folder, {"llmrender.yaml": "", "chat.yaml": routed_service(namespace=None)})
    write(tmp_path, {"checkout/common/base.yaml": preset("base"), "checkout-2/private.yaml": service("private")})
    return folder


def generate(*parameters, status=0, **env):
    env = {
        "ARGOCD_APP_NAME": "chat",
        "ARGOCD_APP_NAMESPACE": "llm",
        "ARGOCD_APP_REVISION": "0123abcd" * 5,
        "ARGOCD_APP_SOURCE_PATH": "apps/chat",
        "ARGOCD_APP_PARAMETERS": json.dumps(parameters),
        **env,
    }
    result = run(*SPEC["generate"]["command"], cwd="checkout/apps/chat", env=env, status=status)
    assert status == 0 or result.stdout == ""
    return result


def test_the_shipped_plugin_yaml_is_current():
    assert PLUGIN.read_text() == llmrender("argocd", "plugin").stdout, "run `llmrender argocd plugin` to renew it"
    assert "version" not in SPEC


def test_discovery_goes_by_the_marker_file_alone(app):
    command = SPEC["discover"]["find"]["command"]
    write(app, {"llmrender.yaml": "not: [valid"})
    assert run(*command, cwd=app).stdout != ""
    (app / "llmrender.yaml").unlink()
    assert run(*command, cwd=app).stdout == ""


@pytest.mark.parametrize("parameters", ["", "null", "[]"])
def test_generate_renders_into_the_destination_with_server_defaults(parameters):
    output = generate(ARGOCD_APP_PARAMETERS=parameters, PARAM_NAMESPACE="lossy").stdout
    assert load(output) == render(routed_service(), flags=["--server-defaults"])


def test_parameters_beat_the_file_which_beats_the_destination(app):
    write(app, {"llmrender.yaml": "namespace: filed\nlabel: {a: file, b: file}\nserver-defaults: false\n"})
    parameters = [
        {"name": "label", "map": {"b": "parameter"}},
        {"name": "presets", "array": ["../../common"]},
        {"name": "strict", "string": "true"},
        {"name": "pool-api", "string": ""},
    ]
    expected = render(routed_service(namespace="filed"), flags=["--label=a=file", "--label=b=parameter"])
    assert load(generate(*parameters).stdout) == expected


def test_the_example_applications_parameters_are_announced():
    (application,) = load((INTEGRATIONS / "argocd/application.yaml").read_text())
    parameters = application["spec"]["source"]["plugin"]["parameters"]
    assert {p["name"] for p in parameters} < {p["name"] for p in SPEC["parameters"]["static"]}
    generate(*parameters)


@pytest.mark.parametrize("parameters", ["{", '{"name": "strict"}', '[{"name": "stict", "string": "true"}]'])
def test_wrong_parameters_fail(parameters):
    assert "parameters" in generate(ARGOCD_APP_PARAMETERS=parameters, status=2).stderr.lower()


def test_the_destination_chooses_the_pool_api():
    def backends(*apis):
        route = find(load(generate(KUBE_API_VERSIONS=",".join(apis)).stdout), "HTTPRoute")
        return {backend["group"] for rule in route["spec"]["rules"] for backend in rule["backendRefs"]} - {""}

    assert backends(ALPHA_POOL, f"{ALPHA_POOL}/InferencePool") == {"inference.networking.x-k8s.io"}
    assert backends(ALPHA_POOL, STABLE_POOL) == {"inference.networking.k8s.io"}


def test_a_pool_that_the_destination_cannot_hold_is_left_out():
    objects = load(generate({"name": "strict", "string": "true"}, KUBE_API_VERSIONS=f"{ALPHA_POOL},{ROUTE}").stdout)
    assert [o["apiVersion"] for o in objects if o["kind"] == "InferencePool"] == [ALPHA_POOL]


def test_missing_crds_are_reported():
    assert "missing-api" not in generate(KUBE_API_VERSIONS=f"v1,{STABLE_POOL},{ROUTE}/HTTPRoute").stderr
    apis = {"KUBE_API_VERSIONS": f"v1,{STABLE_POOL},{ROUTE}beta1"}
    assert "does not serve HTTPRoute" in generate(**apis).stderr
    generate({"name": "strict", "string": "true"}, status=1, **apis)


def test_blank_or_partial_output_never_succeeds(app):
    write(app, {"bad.yaml": service("bad", replicas="many")})
    generate(status=1)
    (app / "bad.yaml").unlink()
    (app / "chat.yaml").unlink()
    assert "no-service" in generate(status=1).stderr


def test_pass_through_deploys_the_other_inputs_but_no_preset_or_secret(app):
    account, secret = (
        manifest("v1", "ServiceAccount", "reader"),
        manifest("v1", "Secret", "key", data={"a": "c2VjcmV0"}),
    )
    files = {
        "other.yaml": dump(account, preset("base")),
        "held/key.yaml": secret,
        "kustomization.yaml": "resources: []",
    }
    write(app, files)
    option = {"name": "pass-through", "string": "true"}
    assert load(generate(option, {"name": "presets", "array": ["held"]}).stdout) == [account, *load(generate().stdout)]
    assert "the Secret `key`" in generate(option, status=2).stderr


def test_nothing_is_written(app):
    write(app, {"llmrender.yaml": "output-dir: out\n"})
    assert generate().stdout != ""
    assert not (app / "out").exists()


@pytest.mark.parametrize("key", ["inputs", "presets"])
def test_paths_stay_inside_the_checkout(key, app, tmp_path):
    for path in "../../../checkout-2", "../../../absent", str(tmp_path / "checkout-2/private.yaml"):
        assert "outside the checkout" in generate({"name": key, "array": [path]}, status=2).stderr
    write(app, {"llmrender.yaml": f"{key}: [../../../checkout-2]\n"})
    assert "outside the checkout" in generate(status=2).stderr


@pytest.mark.parametrize(
    ("link", "target"),
    [("a.yaml", "checkout-2/private.yaml"), ("a", "checkout-2"), ("llmrender.yaml", "checkout-2/private.yaml")],
)
def test_links_stay_inside_the_checkout(link, target, app, tmp_path):
    (app / link).unlink(missing_ok=True)
    (app / link).symlink_to(tmp_path / target)
    assert "outside the checkout" in generate(status=2).stderr


def test_a_link_within_the_checkout_is_followed(app):
    write(app, {"chat.yaml": service(baseRefs=[{"name": "base"}])})
    (app / "common").symlink_to("../../common")
    assert find(load(generate().stdout), "Deployment")
