# An Agones fleet of platformer servers. See docs/online.md#agones.
apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: mecs-platformer
spec:
  replicas: 2
  scheduling: Packed
  allocationOverflow: # For allocated servers that an update or a scale-down leaves over.
    labels:
      mecs.dev/draining: "true"
  template:
    metadata:
      labels:
        mecs.dev/draining: "false"
    spec:
      ports:
        - name: quic
          portPolicy: Dynamic
          containerPort: 7777
          protocol: UDP
      health:
        initialDelaySeconds: 30
        periodSeconds: 5
        failureThreshold: 3
      counters:
        rooms:
          count: 0
          capacity: 25 # The same as --max-rooms.
      template:
        metadata:
          annotations:
            prometheus.io/scrape: "true"
            prometheus.io/port: "9400"
        spec:
          containers:
            - name: server
              image: mecs-platformer # Put the name that you pushed it under here.
              args: [--agones, --max-rooms, "25", --metrics, "9400", --metrics-bind, 0.0.0.0]
              resources:
                requests:
                  cpu: "1"
                  memory: 1Gi
                limits:
                  memory: 1Gi
              securityContext:
                runAsNonRoot: true
                allowPrivilegeEscalation: false
---
# Servers that drain still count as replicas, so without this an update could leave none that takes rooms.
apiVersion: autoscaling.agones.dev/v1
kind: FleetAutoscaler
metadata:
  name: mecs-platformer
spec:
  fleetName: mecs-platformer
  policy:
    type: Buffer
    buffer:
      bufferSize: 1
      minReplicas: 2
      maxReplicas: 20
