data "aws_ami" "linux" {
  most_recent = true
  owners      = ["amazon"]
  filter {
    name   = "name"
    values = ["amzn2-ami-hvm-*-x86_64-gp2"]
  }
}

resource "aws_instance" "web" {
  ami           = data.aws_ami.linux.id
  instance_type = "t3.micro"
  subnet_id     = aws_subnet.public[0].id
  tags          = { Name = "web" }
}

resource "aws_ebs_volume" "data" {
  availability_zone = "us-east-1a"
  size              = 8
}

resource "tls_private_key" "login" {
  algorithm = "RSA"
}

resource "aws_key_pair" "login" {
  key_name   = "login"
  public_key = tls_private_key.login.public_key_openssh
}

resource "aws_launch_template" "web" {
  name          = "web"
  image_id      = data.aws_ami.linux.id
  instance_type = "t3.micro"
}

resource "aws_autoscaling_group" "web" {
  name                = "web"
  min_size            = 1
  max_size            = 2
  vpc_zone_identifier = [aws_subnet.public[1].id]
  launch_template {
    id      = aws_launch_template.web.id
    version = "$Latest"
  }
}

resource "aws_ecs_cluster" "main" {
  name = "main"
}

data "archive_file" "hello" {
  type        = "zip"
  output_path = "hello.zip"
  source {
    filename = "hello.py"
    content  = "def handle(event, context): return 'hello'"
  }
}

resource "aws_lambda_function" "hello" {
  function_name = "hello"
  role          = aws_iam_role.app.arn
  runtime       = "python3.9"
  handler       = "hello.handle"
  filename      = data.archive_file.hello.output_path
}
