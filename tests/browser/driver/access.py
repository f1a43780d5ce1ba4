"""What would keep someone from using the page as it stands."""

from tools.steps import WEB

AXE = WEB / "node_modules" / "axe-core" / "axe.min.js"
SMALLEST_TARGET = 44

_VIOLATIONS = """async () => {
    await Promise.allSettled(document.getAnimations().map(animation => animation.finished));
    const { violations } = await axe.run({ resultTypes: ["violations"] });
    return violations
        .filter(rule => ["serious", "critical"].includes(rule.impact))
        .flatMap(rule => rule.nodes.map(node => `${rule.id}: ${node.html.slice(0, 160)}`));
}"""

_TOO_SMALL = """smallest => [...document.querySelectorAll("button, input, select, textarea, summary, a")]
    .filter(control => control.checkVisibility() && !control.closest(".map-list"))
    .filter(control => {
        const { width, height } = (control.closest("label") ?? control).getBoundingClientRect();
        return Math.round(Math.min(width, height)) < smallest;
    })
    .map(control => `too small to tap: ${control.outerHTML.slice(0, 160)}`)"""


def barriers(page):
    """All that axe-core finds serious, and every control too small for a finger."""
    if not page.evaluate("() => 'axe' in window"):
        page.evaluate(AXE.read_text(encoding="utf-8"))
    return page.evaluate(_VIOLATIONS) + page.evaluate(_TOO_SMALL, SMALLEST_TARGET)
