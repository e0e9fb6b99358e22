"""What every other part needs: dtypes as the device sees them, and the process."""
