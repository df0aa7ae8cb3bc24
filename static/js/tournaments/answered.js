// For a page that answers a form. Once it is left, Back fetches its address afresh, where the
// browser would otherwise show an error and offer to send the form again.

const forgetTheForm = () => history.replaceState(null, "", location.href);

document.addEventListener("submit", forgetTheForm);
document.addEventListener("click", ({ target }) => target.closest("a") && forgetTheForm());
