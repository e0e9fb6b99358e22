"""What every other part needs: dtypes as the device sees them, large blocks, and the process."""
