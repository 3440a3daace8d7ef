variable "services" {
  type    = list(string)
  default = ["api", "worker", "cron"]
}

resource "aws_cloudwatch_log_group" "service" {
  count = length(var.services)

  name              = "/billing/${var.services[count.index]}"
  retention_in_days = 30
}
