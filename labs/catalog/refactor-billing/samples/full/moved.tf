moved {
  from = aws_sns_topic.alerts
  to   = module.alerts.aws_sns_topic.this
}

moved {
  from = aws_ssm_parameter.alerts
  to   = module.alerts.aws_ssm_parameter.address
}

moved {
  from = aws_cloudwatch_log_group.service[2]
  to   = aws_cloudwatch_log_group.service["cron"]
}

moved {
  from = aws_cloudwatch_log_group.service[1]
  to   = aws_cloudwatch_log_group.service["worker"]
}

moved {
  from = aws_cloudwatch_log_group.service[0]
  to   = aws_cloudwatch_log_group.service["api"]
}

moved {
  from = aws_s3_bucket.b1
  to   = aws_s3_bucket.invoices
}
