"""A browser that shows notifications, and whose only push service is the stand-in."""

import json

HIDE = """Object.defineProperty(document, "hidden", { value: true, configurable: true });
document.dispatchEvent(new Event("visibilitychange"))"""
NOTIFICATIONS = """async () => {
    const shown = await (await navigator.serviceWorker.ready).getNotifications();
    return shown.map(({ title, body }) => [title, body]);
}"""
_PUSH_MANAGER = """(given) => {
    const made = () => localStorage.standInKey && {
        endpoint: given.endpoint,
        options: { applicationServerKey: JSON.parse(`[${localStorage.standInKey}]`) },
        toJSON: () => given,
        unsubscribe: async () => localStorage.removeItem("standInKey"),
    };
    PushManager.prototype.getSubscription = async () => made() || null;
    PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
        if (!given) throw new DOMException("No push service", "AbortError");
        localStorage.standInKey = applicationServerKey;
        return made();
    };
}"""


def notifiable(new_context, device=None, **options):
    """A page. Without a device its browser has no push service."""
    context = new_context(permissions=["notifications"], **options)
    given = json.dumps(device and device.subscription)
    context.add_init_script(f"if (window.PushManager) ({_PUSH_MANAGER})({given})")
    return context.new_page()


def notified(page):
    for _ in range(300):
        if shown := page.evaluate(NOTIFICATIONS):
            return shown
        page.wait_for_timeout(100)
    return []
