// Runs before the page is first drawn, as a classic script: it may import nothing.

document.documentElement.dataset.theme = JSON.parse(localStorage.getItem("theme") ?? '"system"');
