import './views/design/zod-without-eval.ts';
import { render } from 'preact';
import { App } from './app.tsx';
import './styles/base.css';
import './styles/shell.css';
import './styles/controls.css';
import './styles/surfaces.css';
import './styles/views.css';
import './styles/builder.css';
import './styles/forms.css';

render(<App />, document.body.appendChild(document.createElement('div')));
