import { Component, type ReactNode } from 'react'
import { Failed } from '@/components/ui/state'

/** Keeps one tab's failure from taking the page down. After an upgrade its code has a new name, which a reload finds. */
export class Boundary extends Component<{ children: ReactNode }, { error?: Error }> {
  state: { error?: Error } = {}

  static getDerivedStateFromError(error: Error): { error: Error } {
    return { error }
  }

  render(): ReactNode {
    return this.state.error ? <Failed error={this.state.error} retry={() => location.reload()} /> : this.props.children
  }
}
