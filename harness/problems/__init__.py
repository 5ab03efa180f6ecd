"""Problem sets: finding problems, gathering their includes, splitting and sampling."""
