#include <algorithm>
#include <atomic>
#include <exception>
#include <map>
#include <mutex>
#include <thread>
#include <tuple>

#include "core/text.hpp"
#include "k8s/pod.hpp"
#include "llmrender/render.hpp"
#include "render/attribution.hpp"
#include "render/inputs.hpp"

namespace llmrender {
namespace {

std::vector<const k8s::Entry*> services_in_order(const Cluster::State& cluster, const kserve::Catalog& catalog) {
  std::vector<const k8s::Entry*> services = cluster.services;
  std::erase_if(services, [&](const k8s::Entry* entry) { return pipeline::is_repeat(*entry, catalog); });
  const auto key = [&](const k8s::Entry* entry) {
    return std::tuple(catalog.namespace_of(*entry), std::string_view(entry->id.name), std::string_view(entry->id.kind));
  };
  std::sort(services.begin(), services.end(),
            [&](const auto* left, const auto* right) { return key(left) < key(right); });
  return services;
}

void for_each_index(std::size_t count, const Schedule& schedule, const std::function<void(std::size_t)>& work) {
  std::atomic<std::size_t> next = 0;
  std::mutex guard;
  std::size_t done = 0;
  std::exception_ptr failure;
  const auto take_turns = [&] {
    try {
      for (std::size_t index = next++; index < count; index = next++) {
        work(index);
        const std::scoped_lock lock(guard);
        if (schedule.on_progress) schedule.on_progress(++done, count);
      }
    } catch (...) {  // Out of memory, or the caller's own: rethrown on the caller's thread.
      next = count;
      const std::scoped_lock lock(guard);
      failure = std::current_exception();
    }
  };
  {
    std::vector<std::jthread> others;
    while (others.size() + 1 < std::min<std::size_t>(schedule.jobs, count)) others.emplace_back(take_turns);
    take_turns();
  }
  if (failure) std::rethrow_exception(failure);
}

// Leaves each shared object with its first service, and refuses different objects of one name.
void settle_shared_names(std::vector<Rendering>& services) {
  struct Owner {
    const Rendering* service;
    const Value* object;
  };
  std::map<ObjectId, Owner> owners;
  for (Rendering& service : services) {
    std::vector<Value> own;
    own.reserve(service.objects.size());
    bool collides = false;
    for (Value& object : service.objects) {
      const auto [owner, is_first] = owners.try_emplace(ObjectId::of(object), Owner{&service, nullptr});
      if (is_first) {
        owner->second.object = &own.emplace_back(std::move(object));
      } else if (*owner->second.object != object && !std::exchange(collides, true)) {
        const Rendering& other = *owner->second.service;
        Findings findings;
        findings
            .error("child-name-collision", Place(service.position, "metadata.name"),
                   cat(owner->first.kind, " `", owner->first.name, "` would also be made, differently, for ",
                       other.service.kind, " `", other.service.name, "`"))
            .related(other.position, "that service")
            .hint("rename one of the two, or move it to another namespace");
        service.diagnostics.emplace_back(findings.all().front()).object = service.service;
      }
    }
    service.objects = std::move(own);
  }
}

}  // namespace

Batch render_all(const Cluster& cluster, const Options& options, const Schedule& schedule) {
  const auto catalog = cluster.state().catalog(options);
  const std::vector<const k8s::Entry*> services = services_in_order(cluster.state(), *catalog);

  Batch batch{.services = std::vector<Rendering>(services.size()),
              .diagnostics = pipeline::check_inputs(cluster.state(), *catalog)};
  for_each_index(services.size(), schedule, [&](std::size_t index) {
    batch.services[index] = render(services[index]->document(), cluster, options);
  });
  settle_shared_names(batch.services);

  for (const Rendering& service : batch.services) {
    batch.diagnostics.insert(batch.diagnostics.end(), service.diagnostics.begin(), service.diagnostics.end());
  }
  pipeline::drop_repeats(batch.diagnostics);
  if (!batch.ok()) {
    for (Rendering& service : batch.services) service.objects.clear();
  }
  return batch;
}

}  // namespace llmrender
