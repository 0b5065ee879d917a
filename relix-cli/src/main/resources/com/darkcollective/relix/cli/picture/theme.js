// The theme is the system's until the reader switches it.

const systemIsDark = matchMedia('(prefers-color-scheme: dark)');
let chosenTheme;

const isDark = () => chosenTheme ? chosenTheme === 'dark' : systemIsDark.matches;

function showTheme() {
  document.documentElement.style.colorScheme = chosenTheme ?? '';
  byId('theme').setAttribute('aria-pressed', isDark());
}

function switchTheme() {
  chosenTheme = isDark() ? 'light' : 'dark';
  showTheme();
}

systemIsDark.addEventListener('change', showTheme);
showTheme();
