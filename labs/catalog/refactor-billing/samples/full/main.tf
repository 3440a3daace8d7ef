variable "services" {
  type    = set(string)
  default = ["api", "cron", "worker"]
}

resource "aws_s3_bucket" "invoices" {
  bucket        = "billing-invoices"
  force_destroy = false
  tags          = { Team = "billing", Holds = "invoices" }

  lifecycle {
    prevent_destroy = true
  }
}

resource "aws_cloudwatch_log_group" "service" {
  for_each = { for service in var.services : service => "/billing/${service}" }

  name              = each.value
  retention_in_days = 30
}

module "alerts" {
  source = "./modules/notifications"
  team   = "billing"
}

output "alerts_topic" {
  value = module.alerts.arn
}
