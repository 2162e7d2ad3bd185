"""Questions about pairs of methods: their tests, sizes and posteriors."""
