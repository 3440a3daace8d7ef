"""axe-core's verdict on a page."""

from web.frontend import bundle

AXE = bundle.FRONTEND / "node_modules/axe-core/axe.min.js"
_RUN = """async () => {
    // Text that is fading in has not got its contrast yet.
    const ending = (each) => each.effect.getComputedTiming().endTime !== Infinity;
    await Promise.allSettled(document.getAnimations().filter(ending).map((each) => each.finished));
    return (await axe.run({ resultTypes: ["violations"], preload: false })).violations;
}"""


async def serious_findings(page):
    """A line for each serious or critical finding on the page as it stands."""
    if not await page.evaluate("'axe' in window"):
        await page.evaluate(AXE.read_text())  # a script tag would be stopped by the CSP
    return [
        f"{rule['id']} at {node['target']}: {node['failureSummary']}"
        for rule in await page.evaluate(_RUN)
        for node in rule["nodes"]
        if node["impact"] in ("serious", "critical")
    ]
