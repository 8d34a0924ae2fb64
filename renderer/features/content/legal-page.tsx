import { Paper } from '@mantine/core'
import { parseMarkdown } from '../../../electron/domain/content/markdown.ts'
import { Page } from '../../ui/page.tsx'
import { Loaded } from '../../ui/states.tsx'
import { useCall } from '../../ui/use-call.ts'
import { LEGAL_TEXTS, type LegalText } from './legal-texts.ts'
import { Markdown } from './markdown.tsx'

/** A failure shows as one: the built-in text would say, perhaps falsely, that the institution has published none. */
function LegalPage({ name }: { name: LegalText }) {
  const { title, builtIn } = LEGAL_TEXTS[name]
  const content = useCall('content.get', undefined)
  return (
    <Page title={title} width={860}>
      <Paper withBorder p="lg">
        <Loaded query={content}>
          {({ texts }) => <Markdown blocks={parseMarkdown(texts[name] || builtIn)} />}
        </Loaded>
      </Paper>
    </Page>
  )
}

export function TermsPage() {
  return <LegalPage name="terms" />
}

export function PrivacyPage() {
  return <LegalPage name="privacy" />
}
