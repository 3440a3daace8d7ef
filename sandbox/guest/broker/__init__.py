"""Keeps the AWS provider running between engine commands, and cuts its schema to size."""
