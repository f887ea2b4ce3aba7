#pragma once

// The marks that kustomize and Helm leave on the objects that they hand over.

#include <map>
#include <string>
#include <vector>

#include "workspace.hpp"

namespace llmrender::cli {

class HostMarks {
 public:
  // Adds the objects to the workspace as the cluster would get them, without the marks, and remembers those.
  // A child that inherited kustomize's `local-config` would vanish from the build.
  void load(Workspace& workspace, std::vector<Value> objects);

  // Has Helm file the children under the template of their service.
  void mark_children(Rendering& rendering) const;

  // The file that kustomize read the object from, if it says so.
  std::string origin_of(const ObjectId& object) const;

 private:
  struct Marks {
    std::string helm_template;
    std::string origin;
  };
  const Marks* find(const ObjectId& object) const;

  std::map<ObjectId, Marks> marks_;
};

}  // namespace llmrender::cli
