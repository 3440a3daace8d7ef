"""The student's own Docker daemon, which has a container to itself."""
