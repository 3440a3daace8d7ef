resource "aws_sns_topic" "alerts" {
  name = "billing-alerts"
}

resource "aws_ssm_parameter" "alerts" {
  name  = "/billing/alerts-topic"
  type  = "String"
  value = aws_sns_topic.alerts.arn
}

output "alerts_topic" {
  value = aws_sns_topic.alerts.arn
}
