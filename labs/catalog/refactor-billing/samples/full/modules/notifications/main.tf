variable "team" {
  type = string
}

resource "aws_sns_topic" "this" {
  name = "${var.team}-alerts"
}

resource "aws_ssm_parameter" "address" {
  name  = "/${var.team}/alerts-topic"
  type  = "String"
  value = aws_sns_topic.this.arn
}

output "arn" {
  value = aws_sns_topic.this.arn
}
