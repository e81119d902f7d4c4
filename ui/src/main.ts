import { mount } from 'svelte';
import { features } from './features';
import { register } from './lib/feature';
import { workbench } from './lib/state';
import { loadSettings } from './lib/state/settings.svelte';
import { attempt, messageOf } from './lib/widgets';
import App from './shell/App.svelte';
import './styles/base.css';

async function start() {
  features.forEach(register);
  try {
    // A canvas that is drawn before its font has come keeps the fallback.
    await Promise.all([loadSettings(), document.fonts.load('1em Inter')]);
    await workbench.start();
  } catch (error) {
    mount(App, { target: document.body, props: { failure: messageOf(error) } });
    return;
  }
  mount(App, { target: document.body });
  for (const feature of features) void attempt(() => feature.start?.());
}

void start();
