// In a browser that is too old for the other scripts, this blocks them. The page then has working
// forms, and a table that reloads. Every browser must be able to parse this file, so it is ES5.

(function () {
  function isSupported() {
    try {
      return (
        "showPopover" in HTMLElement.prototype &&
        "showModal" in HTMLDialogElement.prototype &&
        "ariaPressed" in Element.prototype &&
        "timeout" in AbortSignal &&
        CSS.supports("container-type: size") &&
        CSS.supports("selector(:has(> :nth-child(1 of a)))")
      );
    } catch (_error) {
      return false;
    }
  }
  if (isSupported()) return;

  var options = /** @type {HTMLElement} */ (document.currentScript).dataset;
  document.documentElement.className += " plain";
  // Written into the page as it is parsed, so that no later script runs and nothing is drawn first.
  document.write('<meta http-equiv="Content-Security-Policy" content="script-src \'none\'">');
  document.write('<link rel="stylesheet" href="' + options.style + '">');

  /** @type {(selector: string) => HTMLElement[]} */
  function all(selector) {
    return Array.prototype.slice.call(document.querySelectorAll(selector));
  }

  function isBusy() {
    var isTyping = all("#name, #talk input").some(function (element) {
      var field = /** @type {HTMLInputElement} */ (element);
      return field.value !== field.defaultValue;
    });
    return isTyping || all("select:focus, .touch:checked").length > 0;
  }

  /** @param {number} seconds */
  function reloadAfter(seconds) {
    var timer = setInterval(function () {
      if (isBusy()) return;
      clearInterval(timer);
      location.reload();
    }, seconds * 1000);
    // A reload would cancel a move that is being sent.
    document.addEventListener("submit", function () {
      clearInterval(timer);
    });
  }

  document.addEventListener("DOMContentLoaded", function () {
    all("noscript").forEach(function (each) {
      var refresh = /http-equiv="refresh"\s+content="(\d+)"/.exec(each.textContent);
      if (refresh) reloadAfter(Number(refresh[1]));
      else each.outerHTML = each.textContent;
    });
    all("#stage[data-url]").forEach(function (stage) {
      // These classes replace the :has selectors of the other style sheets.
      stage.classList.toggle("in-play", all("#table[data-seat][data-status=playing]").length > 0);
      ["may-speak", "may-join", "no-chat"].forEach(function (name) {
        stage.classList.toggle("has-" + name, all("." + name).length > 0);
      });
      var note = all("main")[0].appendChild(document.createElement("p"));
      note.className = "muted centred too-old";
      note.textContent = options.note || "";
    });
  });
  addEventListener("pageshow", function (event) {
    if (event.persisted && document.documentElement.hasAttribute("data-reloadable"))
      location.reload();
  });
})();
