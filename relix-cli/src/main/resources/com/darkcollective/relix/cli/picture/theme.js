// The theme is the system's until the reader switches it.

const systemIsDark = matchMedia('(prefers-color-scheme: dark)');

const chosenTheme = () => ['light', 'dark'].find(theme => theme === address.get('theme'));

const isDark = () => chosenTheme() ? chosenTheme() === 'dark' : systemIsDark.matches;

function showTheme() {
  document.documentElement.style.colorScheme = chosenTheme() ?? '';
  byId('theme').setAttribute('aria-pressed', isDark());
}

function switchTheme() {
  address.set({theme: isDark() ? 'light' : 'dark'});
  showTheme();
}

systemIsDark.addEventListener('change', showTheme);
addEventListener('hashchange', showTheme);
showTheme();
