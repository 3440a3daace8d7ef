"""What the plan, graph and cloud-call panels show of a live attempt."""
