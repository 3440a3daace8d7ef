"""The API of accounts and classes; see docs/api-teaching.md."""
