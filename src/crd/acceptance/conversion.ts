import { dns1035LabelErrors, dns1123SubdomainErrors } from '../../kube/names.ts'
import type { Conversion, WebhookClient } from '../definition.ts'
import { type FieldError, forbidden, invalid, type Place, required } from '../field-error.ts'
import { choiceErrors } from './names.ts'

const reviewVersions = ['v1', 'v1beta1']

function urlErrors(url: string, place: Place): FieldError[] {
  const parts = /^(?:([a-z][a-z\d+.-]*):)?(?:\/\/(?:([^/?#]*)@)?([^/?#]*))?[^?#]*\??([^#]*)#?(.*)$/is.exec(
    url,
  )
  const [, scheme = '', user, host, query, fragment] = parts ?? []
  const form = 'desired format: https://host[/path]'
  return [
    scheme.toLowerCase() === 'https'
      ? []
      : invalid(place, scheme, `'https' is the only allowed URL scheme; ${form}`),
    host ? [] : invalid(place, '', `host must be specified; ${form}`),
    user === undefined ? [] : invalid(place, user, 'user information is not permitted in the URL'),
    fragment ? invalid(place, fragment, 'fragments are not permitted in the URL') : [],
    query ? invalid(place, query, 'query parameters are not permitted in the URL') : [],
  ].flat()
}

function serviceErrors(service: NonNullable<WebhookClient['service']>, place: Place): FieldError[] {
  const { name, namespace, port = 443, path = '' } = service
  const segments = path.length > 1 ? path.slice(1).replace(/\/$/, '').split('/') : []
  const pathFaults = segments.flatMap((segment, index) =>
    segment
      ? dns1123SubdomainErrors(segment).map((fault) => `segment[${index}]: ${fault}`)
      : `segment[${index}] may not be empty`,
  )
  if (path && !path.startsWith('/')) pathFaults.push("must start with a '/'")
  const isPort = port >= 1 && port <= 65535
  return [
    // The server has these two the wrong way round.
    namespace ? [] : required(place.child('name', ['namespace'])),
    name ? [] : required(place.child('namespace', ['name'])),
    isPort
      ? []
      : invalid(place.child('port'), port, 'port is not valid: must be between 1 and 65535, inclusive'),
    pathFaults.map((fault) => invalid(place.child('path'), path, fault)),
  ].flat()
}

function clientErrors(client: WebhookClient | undefined, place: Place): FieldError[] {
  if (!client) return [required(place, 'required when strategy is set to Webhook')]
  if (client.url !== undefined && !client.service) return urlErrors(client.url, place.child('url'))
  if (client.url === undefined && client.service) return serviceErrors(client.service, place.child('service'))
  return [required(place, 'exactly one of url or service is required')]
}

function reviewVersionErrors(versions: string[], place: Place): FieldError[] {
  if (versions.length === 0) return [required(place)]
  const errors = versions.flatMap((version, index) => {
    const faults = versions.indexOf(version) < index ? ['duplicate version'] : dns1035LabelErrors(version)
    return faults.map((fault) => invalid(place.at(index), version, fault))
  })
  if (versions.some((version) => reviewVersions.includes(version))) return errors
  return [...errors, invalid(place, versions, `must include at least one of ${reviewVersions.join(', ')}`)]
}

export function conversionErrors({ strategy, webhook }: Conversion, place: Place): FieldError[] {
  const { clientConfig, conversionReviewVersions = [] } = webhook ?? {}
  const clientPlace = place.child('webhookClientConfig', ['webhook', 'clientConfig'])
  const versionsPlace = place.child('conversionReviewVersions', ['webhook', 'conversionReviewVersions'])
  if (strategy === 'Webhook')
    return [
      ...clientErrors(clientConfig, clientPlace),
      ...reviewVersionErrors(conversionReviewVersions, versionsPlace),
    ]
  const unwanted = 'should not be set when strategy is not set to Webhook'
  return [
    choiceErrors(place.child('strategy'), strategy, ['None', 'Webhook']),
    clientConfig ? forbidden(clientPlace, unwanted) : [],
    conversionReviewVersions.length > 0 ? forbidden(versionsPlace, unwanted) : [],
  ].flat()
}
