import { Suspense } from 'react'
import { declared, useSlot } from './features.ts'

type WidgetSlot =
  'headerWidgets' | 'footerWidgets' | 'banners' | 'background' | 'recoveryActions' | 'loginLinks'

export function Slot({ name }: { name: WidgetSlot }) {
  const all = declared(name)
  return useSlot(name).map((widget) => (
    <Suspense key={all.indexOf(widget)}>
      <widget.component />
    </Suspense>
  ))
}
