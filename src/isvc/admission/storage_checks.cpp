#include <map>
#include <string>
#include <vector>

#include "core/text.hpp"
#include "isvc/admission/admission.hpp"
#include "k8s/wording.hpp"
#include "kserve/confidential.hpp"
#include "kserve/storage.hpp"

namespace llmrender::isvc {
namespace {

// Our own limit: each source is checked against the volumes of all before it.
constexpr std::size_t most_sources = 500;

bool has_storage_spec_scheme(std::string_view uri) {
  return uri.starts_with("s3://") || uri.starts_with("hdfs://") || uri.starts_with("webhdfs://");
}

void refuse_shared_claim_paths(Findings& findings, const std::vector<const Value*>& paths) {
  std::map<std::string_view, const Value*> seen;
  for (const Value* path : paths) {
    if (const auto [first, is_new] = seen.emplace(path->text(), path); !is_new) {
      findings.error("duplicate-name", *path, cat("two claims have the `mountPath` ", k8s::quoted(path->text())))
          .related(*first->second, "the other one");
    }
  }
}

}  // namespace

void validate_storage(Findings& findings, const Value& component, const Value& uri) {
  const Value& sources = component["storageUris"];
  if (uri && sources) {
    findings.error("conflicting-fields", sources, "a component cannot have both a storage URI and `storageUris`")
        .related(uri, "the single URI")
        .hint("move it into the list");
  }

  if (sources.size() > most_sources) {
    findings.error("limit-exceeded", sources,
                   cat("llmrender takes at most ", std::to_string(most_sources), " `storageUris` for a component"));
  }

  const std::size_t errors_before = findings.error_count();
  std::vector<const Value*> claim_paths;
  std::vector<std::string_view> other_paths;
  for (const Value& source : sources.items()) {
    const Value& path = source["mountPath"];
    if (path.text() == "/" || contains(path.text(), "..")) {
      findings.error("invalid-value", path, "a `mountPath` cannot be `/`, nor have `..` anywhere in it");
    } else if (source["uri"].text().starts_with("pvc://")) {
      claim_paths.push_back(&path);
    } else {
      other_paths.push_back(path.text());
    }
  }
  // KServe compares the claims' paths only if there are two other sources as well.
  if (other_paths.size() < 2 || findings.error_count() > errors_before) return;
  refuse_shared_claim_paths(findings, claim_paths);
  if (kserve::common_parent(other_paths) == "/") {
    findings.error("invalid-value", sources, "the `mountPath`s of `storageUris` have only `/` in common")
        .hint("one volume holds all the downloads, so put them under one directory, such as `/mnt/models`");
  }
}

void validate_confidential(Findings& findings, const Value& confidential, const Value& uri) {
  if (!confidential["enabled"].boolean()) return;
  if (uri.empty()) {
    findings.error("missing-field", confidential, "a `confidential` model needs a `storageUri`");
  }
  kserve::check_confidential(confidential, uri, findings);
}

void validate_storage_spec(Findings& findings, const Value& storage, const Value& uri) {
  const Value& type = storage["parameters"]["type"];
  if (storage && uri && !has_storage_spec_scheme(uri.text())) {
    findings.error("unsupported-uri", uri,
                   "beside `storage`, a `storageUri` must be `s3://`, `hdfs://` or `webhdfs://`");
  } else if (!uri && type && !has_storage_spec_scheme(cat(type.text(), "://"))) {
    findings.error("invalid-value", type, cat("the storage `type` cannot be ", k8s::quoted(type.text())))
        .hint("use `s3`, `hdfs` or `webhdfs`");
  }
}

}  // namespace llmrender::isvc
