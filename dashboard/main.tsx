import './without-eval';
import '@fontsource-variable/inter/wght.css';
import './basics/styles/base.css';
import './basics/styles/shell.css';
import './basics/styles/components.css';
import './basics/styles/tables.css';
import './basics/styles/forms.css';
import './basics/styles/purchase.css';
import './basics/styles/charts.css';
import { QueryClientProvider } from '@tanstack/react-query';
import { createRoot } from 'react-dom/client';
import { BrowserRouter } from 'react-router';
import { queryClient } from './basics/api/hooks';
import { App } from './shell/app';

createRoot(document.getElementById('app') as HTMLElement).render(
  <QueryClientProvider client={queryClient}>
    <BrowserRouter>
      <App />
    </BrowserRouter>
  </QueryClientProvider>,
);
