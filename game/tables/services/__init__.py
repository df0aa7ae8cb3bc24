"""The only code that writes matches. Each change is one transaction on the locked match."""
