"""The only writers of matches. Each change is one transaction on the locked match."""
