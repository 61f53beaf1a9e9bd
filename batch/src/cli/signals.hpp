// Signals end the command as they would any program, but its unfinished output files are removed first.
#pragma once

#include <stop_token>

namespace dlx::batch {

/// A signal that the parent ignores stays ignored, as nohup and a shell's background jobs need.
void handle_signals();

/// After this call, a signal that asks the command to end only triggers the returned token, so that work can
/// be saved. If the command is still running ten seconds later, the signal ends it.
std::stop_token stop_on_signal();

/// Ends the command by the signal that requested the stop, if one did.
void end_if_signalled();

}  // namespace dlx::batch
