import { Component, type ReactNode } from 'react';
import { Button, Empty } from '../basics/components';

/** Keeps the menu alive when a page throws, or when an upgrade has replaced the page's script. */
export class CrashBoundary extends Component<{ children: ReactNode }, { crashed: boolean }> {
  override state = { crashed: false };

  static getDerivedStateFromError(): { crashed: boolean } {
    return { crashed: true };
  }

  override render(): ReactNode {
    if (!this.state.crashed) return this.props.children;
    return (
      <Empty title="This page could not be shown.">
        <Button onClick={() => location.reload()}>Reload</Button>
      </Empty>
    );
  }
}
