// A browser too old for the other scripts gets the page as it is without them: working forms, and
// a table that reloads. Every browser must be able to parse this file, so it is plain ES5.

(function () {
  function canRunThem() {
    try {
      return (
        "showPopover" in HTMLElement.prototype &&
        "showModal" in HTMLDialogElement.prototype &&
        "ariaPressed" in Element.prototype &&
        "timeout" in AbortSignal &&
        CSS.supports("container-type: size") &&
        CSS.supports("selector(:has(> :nth-child(1 of a)))")
      );
    } catch (error) {
      return false;
    }
  }
  if (canRunThem()) return;

  var given = document.currentScript.dataset;
  document.documentElement.className += " plain";
  // Written into the page as it is parsed, so that no later script runs and nothing is drawn first.
  document.write('<meta http-equiv="Content-Security-Policy" content="script-src \'none\'">');
  document.write('<link rel="stylesheet" href="' + given.style + '">');

  function all(selector) {
    return Array.prototype.slice.call(document.querySelectorAll(selector));
  }

  function isBusy() {
    var isTyping = all("#name, #talk input").some(function (field) {
      return field.value !== field.defaultValue;
    });
    return isTyping || all("select:focus, .touch:checked").length > 0;
  }

  function reloadAfter(seconds) {
    var timer = setInterval(function () {
      if (isBusy()) return;
      clearInterval(timer);
      location.reload();
    }, seconds * 1000);
    // A reload would overtake a move on its way.
    document.addEventListener("submit", function () {
      clearInterval(timer);
    });
  }

  document.addEventListener("DOMContentLoaded", function () {
    all("noscript").forEach(function (each) {
      var refresh = /http-equiv="refresh" content="(\d+)"/.exec(each.textContent);
      if (refresh) reloadAfter(Number(refresh[1]));
      else each.outerHTML = each.textContent;
    });
    all("#stage[data-url]").forEach(function (stage) {
      // What the other styles find out with :has.
      stage.classList.toggle("in-play", all("#table[data-seat][data-status=playing]").length > 0);
      ["may-speak", "may-join", "no-chat"].forEach(function (name) {
        stage.classList.toggle("has-" + name, all("." + name).length > 0);
      });
      var note = all("main")[0].appendChild(document.createElement("p"));
      note.className = "muted centred too-old";
      note.textContent = given.note;
    });
  });
  addEventListener("pageshow", function (event) {
    if (event.persisted && document.documentElement.hasAttribute("data-reloadable")) location.reload();
  });
})();
