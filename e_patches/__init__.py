"""Our additions to E, and the build that makes the patched `eprover`."""
