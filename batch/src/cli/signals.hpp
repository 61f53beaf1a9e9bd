// What signals do to the command. Each ends it as it would any program, but leaves no draft behind.
#pragma once

#include <stop_token>

namespace dlx::batch {

/// A signal that the parent ignores stays ignored, as nohup and a shell's background jobs need.
void handle_signals();

/// From now on, a signal that asks the command to end only requests this stop, so that work can be saved.
/// If the command is still there ten seconds later, the signal ends it after all.
std::stop_token stop_on_signal();

/// Ends the command by the signal that requested the stop, if one did.
void end_if_signalled();

}  // namespace dlx::batch
