// Runs before the modules, in any browser, and says so if this one is too old for them.

if (!(window.HTMLDialogElement && Array.prototype["with"] && CSS.supports("selector(:has(a))"))) {
  document.getElementById("unfit").removeAttribute("hidden");
  document.getElementById("door").setAttribute("hidden", "");
}
