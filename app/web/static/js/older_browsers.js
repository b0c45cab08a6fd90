// What iOS 15 and Firefox 115 lack, as far as these pages use it. Not a module, so that it runs before them all.
{
  const supply = (object, name, property) => name in object || Object.defineProperty(object, name, { configurable: true, ...property });
  const method = (object, name, value) => supply(object, name, { value, writable: true });

  for (const { prototype } of [Array, String]) {
    method(prototype, "at", function (index) {
      return this[index < 0 ? this.length + index : index];
    });
  }

  method(AbortSignal, "timeout", (patience) => {
    const controller = new AbortController();
    setTimeout(() => controller.abort(), patience);
    return controller.signal;
  });

  supply(Element.prototype, "ariaBusy", {
    get() {
      return this.getAttribute("aria-busy");
    },
    set(value) {
      if (value === null) this.removeAttribute("aria-busy");
      else this.setAttribute("aria-busy", value);
    },
  });

  // base.css keeps taps off it.
  supply(HTMLElement.prototype, "inert", {
    get() {
      return this.hasAttribute("inert");
    },
    set(value) {
      if (this.toggleAttribute("inert", value) && this.contains(document.activeElement)) document.activeElement.blur();
    },
  });

  // Which button sent a form. Enter in a field clicks the first one.
  let clicked;
  addEventListener("click", ({ target }) => {
    clicked = target.closest?.("button");
    setTimeout(() => (clicked = null));
  }, true);
  addEventListener("submit", (event) => {
    if (!event.submitter && clicked?.type === "submit" && clicked.form === event.target) Object.defineProperty(event, "submitter", { value: clicked });
  }, true);

  if (!document.createElement("dialog").showModal) {
    method(HTMLElement.prototype, "showModal", function () {
      const shade = Object.assign(document.createElement("div"), { className: "dialog-shade" });
      shade.addEventListener("keydown", ({ key }) => key === "Escape" && this.close());
      this.replaceWith(shade);
      shade.append(this);
      for (const [name, value] of [["open", ""], ["role", "dialog"], ["aria-modal", "true"]]) this.setAttribute(name, value);
      this.querySelector("[autofocus]")?.focus();
    });
    method(HTMLElement.prototype, "close", function () {
      if (!this.hasAttribute("open")) return;
      this.removeAttribute("open");
      this.parentNode.replaceWith(this);
      setTimeout(() => this.dispatchEvent(new Event("close")));
    });
  }

  // Other tabs hear of a change to the storage.
  method(window, "BroadcastChannel", function (name) {
    const channel = new EventTarget();
    const slot = `channel:${name}`;
    addEventListener("storage", ({ key, newValue }) => {
      if (key === slot && newValue) channel.dispatchEvent(new MessageEvent("message", { data: JSON.parse(newValue) }));
    });
    channel.postMessage = (data) => {
      try {
        localStorage.setItem(slot, JSON.stringify(data));
        localStorage.removeItem(slot);
      } catch {
        // Storage is blocked, so the tabs share nothing to tell each other about.
      }
    };
    return channel;
  });
}
