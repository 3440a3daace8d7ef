"""What checks look at: how it is gathered from a sandbox, and its typed form."""
