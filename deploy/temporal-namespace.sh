#!/bin/sh
# Creates the namespace and its search attributes, unless they exist. Reads TEMPORAL_ADDRESS and TEMPORAL_NAMESPACE.
set -eu

# The server opens its port before it serves, and takes a moment to notice a new namespace.
patiently() {
  for _ in $(seq 60); do
    "$@" && return
    sleep 2
  done
  return 1
}

ensure_namespace() {
  temporal operator namespace describe --namespace "$TEMPORAL_NAMESPACE" >/dev/null 2>&1 ||
    temporal operator namespace create --namespace "$TEMPORAL_NAMESPACE" --retention 168h
}

patiently ensure_namespace
for name in CountersignState CountersignAgent CountersignMerchant; do
  patiently temporal operator search-attribute create --namespace "$TEMPORAL_NAMESPACE" --name "$name" --type Keyword
done
