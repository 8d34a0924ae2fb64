import { Button, type ButtonProps } from '@mantine/core'
import { IconTag } from '@tabler/icons-react'
import { lazy, Suspense, useState } from 'react'
import type { TubeQuery } from '../../../electron/domain/tubes/schemas.ts'
import { useCapability } from '../../ui/app-state.ts'

export const LabelDialog = lazy(() => import('./label-dialog.tsx'))

export function LabelsButton({ source, ...props }: { source: Omit<TubeQuery, 'which'> } & ButtonProps) {
  const [opened, setOpened] = useState(false)
  if (!useCapability('storage')) return null
  return (
    <>
      <Button
        variant="default"
        leftSection={<IconTag size={16} />}
        onClick={() => setOpened(true)}
        {...props}
      >
        Etiquetas
      </Button>
      <Suspense>{opened && <LabelDialog source={source} onClose={() => setOpened(false)} />}</Suspense>
    </>
  )
}
