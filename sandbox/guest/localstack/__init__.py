"""All code that runs in LocalStack's process."""
