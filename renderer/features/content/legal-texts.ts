import privacy from '../../../resources/content/privacy.md?raw'
import terms from '../../../resources/content/terms.md?raw'

export const LEGAL_TEXTS = {
  terms: { title: 'Termos de Uso', builtIn: terms },
  privacy: { title: 'Política de Privacidade', builtIn: privacy },
}

export type LegalText = keyof typeof LEGAL_TEXTS
