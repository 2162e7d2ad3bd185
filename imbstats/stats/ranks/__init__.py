"""All methods at once: mean ranks, omnibus tests and post-hoc tests."""
