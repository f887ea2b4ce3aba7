#include <fmt/core.h>

#include <tuple>

#include "core/text.hpp"
#include "k8s/checks/pods.hpp"
#include "k8s/metadata.hpp"
#include "k8s/wording.hpp"

namespace llmrender::k8s {
namespace {

constexpr std::int64_t default_grace_seconds = 30;

void check_image(const PodCheck& check, const Value& container) {
  const Value& image = container["image"];
  if (image.empty()) {
    check.invalid.error("missing-field", container, cat("the container ", shown(container["name"]), " has no `image`"))
        .hint("a container takes a preset's or runtime's image only if it has the same name");
  } else if (trim(image.text()) != image.text()) {
    check.late.error("invalid-value", image, "`image` starts or ends with white space")
        .hint("a block after `|` or `>` ends in a newline");
  }
  check.invalid.choice(container, "imagePullPolicy", {"Always", "IfNotPresent", "Never"});
}

void check_ports(const PodCheck& check, const Value& ports) {
  Inspector& inspector = check.invalid;
  inspector.unique(ports, "ports", "name");
  check.repeated.unique(ports, "ports", "containerPort", "protocol");
  for (const Value& port : ports.items()) {
    inspector.syntax(port, "name", Syntax::port_name, "port name");
    inspector.port(port, "containerPort");
    inspector.range(port, "hostPort", 0, 65535);
    inspector.choice(port, "protocol", {"TCP", "UDP", "SCTP"});
    if (const Value& host = port["hostPort"];
        check.pod["hostNetwork"].boolean() && host && host != port["containerPort"]) {
      inspector.error("invalid-value", host, "with `hostNetwork`, `hostPort` must equal `containerPort`");
    }
  }
}

// Under `hostNetwork` a pod takes each container port as its host port.
void check_host_ports(const PodCheck& check) {
  std::map<std::tuple<std::string_view, std::string_view, std::int64_t>, const Value*> taken;
  for (const Value& container : check.pod["containers"].items()) {
    for (const Value& port : container["ports"].items()) {
      const Value& number =
          port["hostPort"] || !check.pod["hostNetwork"].boolean() ? port["hostPort"] : port["containerPort"];
      if (number.integer() == 0) continue;
      const auto [first, is_new] =
          taken.try_emplace({port["protocol"].text("TCP"), port["hostIP"].text(), number.integer()}, &port);
      if (is_new) continue;
      (port["hostPort"] && (*first->second)["hostPort"] ? check.invalid : check.late)
          .error("duplicate-name", number, cat("the host port ", shown(number), " is taken twice"))
          .related(*first->second, "first here");
    }
  }
}

void check_endpoint(const PodCheck& check, const Value& action) {
  if (!check.knative || action["port"].integer(1) != 0) check.invalid.port(action, "port");
}

void check_http_get(const PodCheck& check, const Value& request) {
  if (!request) return;
  check_endpoint(check, request);
  check.invalid.choice(request, "scheme", {"HTTP", "HTTPS"});
  for (const Value& header : request["httpHeaders"].items()) {
    check.invalid.require(header, "name", "a header", Syntax::header_name, "header name");
  }
}

void check_probe(const PodCheck& check, const Value& probe, std::string_view name) {
  Inspector& inspector = check.invalid;
  const std::string owner = cat("`", name, "`");
  if (check.knative) {
    inspector.at_most_one(probe, {"httpGet", "tcpSocket", "grpc", "exec"}, owner);
  } else if (!inspector.exactly_one(probe, {"httpGet", "tcpSocket", "grpc", "exec"}, owner)) {
    return;
  }
  inspector.require(probe["exec"], "command", "`exec`");
  check_http_get(check, probe["httpGet"]);
  check_endpoint(check, probe["tcpSocket"]);
  check_endpoint(check, probe["grpc"]);
  for (const std::string_view key :
       {"initialDelaySeconds", "timeoutSeconds", "periodSeconds", "successThreshold", "failureThreshold"}) {
    inspector.range(probe, key, 0);
  }

  const Value& grace = probe["terminationGracePeriodSeconds"];
  if (name == "readinessProbe") {
    if (grace) inspector.error("invalid-value", grace, "a readiness probe cannot have `terminationGracePeriodSeconds`");
    return;
  }
  inspector.range(probe, "terminationGracePeriodSeconds", 1, std::numeric_limits<std::int64_t>::max());
  if (probe["successThreshold"].integer() > 1) {
    inspector.error("invalid-value", probe["successThreshold"], cat("the `successThreshold` of ", owner, " must be 1"));
  }
}

void check_hook(const PodCheck& check, const Value& hook, std::string_view owner) {
  Inspector& inspector = check.invalid;
  if (!inspector.exactly_one(hook, {"exec", "httpGet", "sleep", "tcpSocket"}, owner)) return;
  inspector.require(hook["exec"], "command", "`exec`");
  check_http_get(check, hook["httpGet"]);
  check_endpoint(check, hook["tcpSocket"]);

  const Value& seconds = hook["sleep"]["seconds"];
  const Value& grace = check.pod["terminationGracePeriodSeconds"];
  if (seconds && (seconds.integer() < 0 || seconds.integer() > grace.integer(default_grace_seconds))) {
    inspector
        .error("invalid-value", seconds,
               fmt::format("{} can sleep from 0 seconds to the pod's grace period of {}, not {}", owner,
                           grace.integer(default_grace_seconds), seconds.integer()))
        .related(grace, "the grace period")
        .hint("raise `terminationGracePeriodSeconds`");
  }
}

void check_life(const PodCheck& check, const Value& container, bool is_init) {
  // Kubernetes 1.34 drops any other use of `restartPolicy` without a word.
  const bool runs_once = is_init && container["restartPolicy"].text() != "Always";
  for (const std::string_view key : {"livenessProbe", "readinessProbe", "startupProbe", "lifecycle"}) {
    const Value& part = container[key];
    if (!part) continue;
    if (runs_once) {
      check.invalid.error("invalid-value", part, cat("an init container that is no sidecar cannot have a `", key, "`"))
          .hint("set `restartPolicy: Always` to keep it running beside the others");
    } else if (key != "lifecycle") {
      check_probe(check, part, key);
    } else {
      check_hook(check, part["postStart"], "`postStart`");
      check_hook(check, part["preStop"], "`preStop`");
    }
  }
}

void check_container(const PodCheck& check, const Value& container, bool is_init, const VolumesByName& volumes) {
  Inspector& inspector = check.invalid;
  if (!check.knative) inspector.require(container, "name", "a container");
  inspector.syntax(container, "name", Syntax::dns_label, "container name");
  inspector.choice(container, "terminationMessagePolicy", {"File", "FallbackToLogsOnError"});
  for (const Value& policy : container["resizePolicy"].items()) {
    inspector.require_choice(policy, "resourceName", "a resize policy", {"cpu", "memory"});
    inspector.require_choice(policy, "restartPolicy", "a resize policy", {"NotRequired", "RestartContainer"});
  }
  check_image(check, container);
  check_ports(check, container["ports"]);
  check_environment(check, container);
  check_resources(check, container["resources"]);
  check_mounts(check, container, volumes);
  check_life(check, container, is_init);
  check_security_context(inspector, container["securityContext"]);
  if (const Value& mount = container["securityContext"]["procMount"];
      mount.text() == "Unmasked" && check.pod["hostUsers"].boolean(true)) {
    inspector.error("missing-field", mount, "`procMount: Unmasked` needs a pod with `hostUsers: false`");
  }
}

}  // namespace

void check_containers(const PodCheck& check, const VolumesByName& volumes) {
  const Value& containers = check.pod["containers"];
  const Value& init_containers = check.pod["initContainers"];
  (containers ? check.invalid : check.clashing).require(check.pod, "containers", "the pod");
  check.clashing.unique(containers, "containers", "name");
  check.clashing.unique(init_containers, "initContainers", "name");
  check_host_ports(check);

  std::map<std::string_view, const Value*> names;
  for (const Value& container : containers.items()) {
    names.emplace(container["name"].text(), &container["name"]);
    check_container(check, container, false, volumes);
  }
  for (const Value& container : init_containers.items()) {
    const Value& name = container["name"];
    if (const auto other = names.find(name.text()); other != names.end() && !name.empty()) {
      check.invalid
          .conflict(*other->second, name, cat("a container and an init container are both called ", shown(name)))
          .hint("to change an init container, list it under `initContainers`");
    }
    check_container(check, container, true, volumes);
  }
}

}  // namespace llmrender::k8s
