import { describeUnsent } from '../../../electron/domain/field/unsent.ts'
import { useAppState } from '../../ui/app-state.ts'
import { Banner } from '../../ui/banner.tsx'
import { ReopenButton } from './reopen-button.tsx'

export default function KeptBanner() {
  const unsent = useAppState().field?.unsent
  const held = unsent ? describeUnsent(unsent) : 'talvez trabalho'
  return (
    <Banner action={<ReopenButton size="compact-xs" variant="default" />}>
      <b>Este computador guarda uma cópia de campo{held ? ',' : '.'}</b>
      {held && ` com ${held} que o laboratório não recebeu. Ela só sincroniza enquanto está aberta.`}
    </Banner>
  )
}
