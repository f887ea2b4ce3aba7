#pragma once

#include "llmisvc/accounts.hpp"

namespace llmrender::llmisvc {

// Brings the model and its adapters to a pod's main container, with the credentials of `account`.
void attach_model(kserve::Context& context, const Service& service, const Account& account, Value& pod);

// Brings only the model's tokenizer, to a container of the scheduler.
void attach_tokenizer(kserve::Context& context, const Service& service, const Account& account,
                      std::string_view container, Value& pod);

}  // namespace llmrender::llmisvc
