"""Grading on the server: jobs, students' hand-ins, and the queue that serves them."""
