#include "boundary.hpp"

#include <emscripten/bind.h>

#include "base/error.hpp"

namespace shapewright::bindings {
namespace {

using emscripten::val;

enum class Failure { None, Refused, OutOfMemory };

Failure failure = Failure::None;
std::optional<Error> refusal;

val takeError() {
  const Failure taken = std::exchange(failure, Failure::None);
  if (taken == Failure::None) return val::undefined();
  val record = val::object();
  if (taken == Failure::OutOfMemory) {
    record.set("code", val(nameOf(ErrorCode::LimitExceeded)));
    record.set("message",
               val("out of WebAssembly memory: call dispose() on the graphs and tensors you no longer need"));
    return record;
  }
  record.set("code", val(nameOf(refusal->code)));
  record.set("message", refusal->message);
  if (refusal->node) record.set("node", *refusal->node);
  if (refusal->axis) record.set("axis", *refusal->axis);
  return record;
}

}  // namespace

void keepCurrentError() noexcept {
  try {
    throw;
  } catch (Error& error) {
    refusal = std::move(error);
    failure = Failure::Refused;
  } catch (const std::exception&) {
    // The standard library throws only `bad_alloc` and `length_error` here.
    failure = Failure::OutOfMemory;
  }
}

EMSCRIPTEN_BINDINGS(boundary) { emscripten::function("takeError", &takeError); }

}  // namespace shapewright::bindings
