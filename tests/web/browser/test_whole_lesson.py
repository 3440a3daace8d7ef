"""The bundled lesson, typed from the catalogue to the summary."""

from playwright.async_api import expect

from tests.serving import serving
from tests.web.browser.lab import Lab

MAIN_TF = """\
resource "aws_s3_bucket" "demo" {
  bucket = "typed-by-hand"
  tags = {
    Owner = "student"
  }
}"""
PLAN = 'clear; terraform plan -detailed-exitcode; echo "exit code: $?"'


async def apply(lab, outcome):
    await lab.type("clear; terraform apply")
    await lab.shows("Enter a value:")
    await lab.type("yes")
    await lab.shows(f"Apply complete! Resources: {outcome}")
    await lab.prompt()


async def move_on(lab, success, title):
    await lab.passes()
    await expect(lab.verdict).to_contain_text(success)
    await lab.press("Next")
    await expect(lab.heading(title)).to_be_visible()


async def test_a_student_types_the_whole_lesson_and_mends_one_mistake(page, backend, tmp_path):
    with serving(tmp_path, backend=backend) as server:
        lab = Lab(page)
        await page.goto(server.url)
        await page.get_by_role("link", name="Update a bucket in place").click()
        await lab.press("Start the lab")
        await lab.prompt()

        await lab.type("nano main.tf")
        await lab.shows("GNU nano")
        await lab.type(MAIN_TF)
        await page.keyboard.press("Control+o")
        await lab.shows("Write")
        await page.keyboard.press("Enter")
        await lab.shows("Wrote")
        await page.keyboard.press("Control+x")
        await lab.prompt()
        await lab.type("terraform init")
        await lab.shows("successfully initialized")
        await apply(lab, "1 added")
        await move_on(lab, "typed-by-hand", "Add a tag and read the plan")

        await lab.type("""sed -i '/Owner/a Enviroment = "learning"' main.tf""")
        await lab.type(PLAN)
        await lab.shows("exit code: 2")
        await lab.press("Check")
        await expect(lab.verdict).to_contain_text("Environment")
        await expect(lab.verdict).to_contain_text("Enviroment")
        await expect(lab.button("Next")).to_have_count(0)

        await lab.type("sed -i s/Enviroment/Environment/ main.tf")
        await lab.type(PLAN)
        await move_on(lab, "One update", "Apply the update")

        await apply(lab, "0 added, 1 changed, 0 destroyed")
        await move_on(lab, "the same bucket", "Confirm that nothing is left to do")

        await lab.type(PLAN)
        await lab.shows("exit code: 0")
        await lab.passes()
        await lab.press("Finish")
        await expect(lab.heading("You finished the lesson")).to_be_visible()
        await expect(page.get_by_text("You changed a live resource")).to_be_visible()

        await page.get_by_role("link", name="All lessons").click()
        await expect(page.locator(".stop.finished")).to_contain_text("Update a bucket in place")
        await page.close()
