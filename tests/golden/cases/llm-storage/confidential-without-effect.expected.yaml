objects:
- kind: Deployment
  apiVersion: apps/v1
  metadata:
    name: car-kserve
    namespace: default
    labels:
      app.kubernetes.io/component: llminferenceservice-workload
      app.kubernetes.io/name: car
      app.kubernetes.io/part-of: llminferenceservice
      kserve.io/component: workload
      llm-d.ai/role: both
  spec:
    selector:
      matchLabels:
        app.kubernetes.io/component: llminferenceservice-workload
        app.kubernetes.io/name: car
        app.kubernetes.io/part-of: llminferenceservice
        kserve.io/component: workload
        llm-d.ai/role: both
    template:
      metadata:
        labels:
          app.kubernetes.io/component: llminferenceservice-workload
          app.kubernetes.io/name: car
          app.kubernetes.io/part-of: llminferenceservice
          kserve.io/component: workload
          llm-d.ai/role: both
      spec:
        volumes:
        - name: tls-certs
          secret:
            secretName: car-kserve-self-signed-certs
        - name: kserve-provision-location
          emptyDir: {}
        initContainers:
        - name: modelcar-init
          image: registry.example/models/tiny:1
          args:
          - sh
          - -c
          - 'echo ''Pre-fetching modelcar registry.example/models/tiny:1: '' && [ -d /models ] && [ "$$(ls -A /models)" ] && echo ''OK ... Prefetched and valid (/models exists)'' || (echo ''NOK ... Prefetched but modelcar is invalid (/models does not exist or is empty)'' && exit 1)'
          resources:
            limits:
              cpu: 10m
              memory: 15Mi
            requests:
              cpu: 10m
              memory: 15Mi
          terminationMessagePolicy: FallbackToLogsOnError
        containers:
        - name: main
          image: registry.example/engine:1
          command:
          - sh
          - -c
          - 'serve both --name car --port 8000 --drain 45 '
          ports:
          - containerPort: 8000
            protocol: TCP
          env:
          - name: LOG
            value: info
          - name: MODEL_INIT_MODE
            value: async
          resources: {}
          volumeMounts:
          - name: tls-certs
            readOnly: true
            mountPath: /tls
          - name: kserve-provision-location
            mountPath: /mnt
          readinessProbe:
            httpGet:
              path: /health
              port: 8000
              scheme: HTTP
          securityContext:
            runAsUser: 1010
        - name: modelcar
          image: registry.example/models/tiny:1
          args:
          - sh
          - -c
          - ln -sf /proc/$$$$/root/models /mnt/models && sleep infinity
          resources:
            limits:
              cpu: 10m
              memory: 15Mi
            requests:
              cpu: 10m
              memory: 15Mi
          volumeMounts:
          - name: kserve-provision-location
            mountPath: /mnt
          terminationMessagePolicy: FallbackToLogsOnError
          securityContext:
            runAsUser: 1010
        shareProcessNamespace: true
    strategy: {}
- kind: Deployment
  apiVersion: apps/v1
  metadata:
    name: claim-adapter-kserve
    namespace: default
    labels:
      app.kubernetes.io/component: llminferenceservice-workload
      app.kubernetes.io/name: claim-adapter
      app.kubernetes.io/part-of: llminferenceservice
      kserve.io/component: workload
      llm-d.ai/role: both
  spec:
    selector:
      matchLabels:
        app.kubernetes.io/component: llminferenceservice-workload
        app.kubernetes.io/name: claim-adapter
        app.kubernetes.io/part-of: llminferenceservice
        kserve.io/component: workload
        llm-d.ai/role: both
    template:
      metadata:
        labels:
          app.kubernetes.io/component: llminferenceservice-workload
          app.kubernetes.io/name: claim-adapter
          app.kubernetes.io/part-of: llminferenceservice
          kserve.io/component: workload
          llm-d.ai/role: both
      spec:
        volumes:
        - name: tls-certs
          secret:
            secretName: claim-adapter-kserve-self-signed-certs
        - name: kserve-provision-location
          emptyDir: {}
        - name: lora-pvc-chat
          persistentVolumeClaim:
            claimName: adapters
        initContainers:
        - name: storage-initializer
          image: registry.example/download:1
          args:
          - hf://example-org/tiny
          - /mnt/models
          env:
          - name: CONFIDENTIAL_ENABLED
            value: 'true'
          - name: CONFIDENTIAL_RESOURCE_ID
            value: kbs:///team/key/tiny
          - name: HF_HUB_ENABLE_HF_TRANSFER
            value: '1'
          - name: HF_XET_HIGH_PERFORMANCE
            value: '1'
          - name: HF_XET_NUM_CONCURRENT_RANGE_GETS
            value: '8'
          resources:
            limits:
              cpu: '1'
              memory: 1Gi
            requests:
              cpu: 100m
              memory: 100Mi
          volumeMounts:
          - name: kserve-provision-location
            mountPath: /mnt/models
          terminationMessagePolicy: FallbackToLogsOnError
        containers:
        - name: main
          image: registry.example/engine:1
          command:
          - sh
          - -c
          - 'serve both --name claim-adapter --port 8000 --drain 45 '
          args:
          - --enable-lora
          - --lora-modules
          - '''{"name":"chat","path":"/mnt/lora/chat"}'''
          - '''{"name":"publishers/default/models/chat","path":"/mnt/lora/chat"}'''
          ports:
          - containerPort: 8000
            protocol: TCP
          env:
          - name: LOG
            value: info
          resources: {}
          volumeMounts:
          - name: tls-certs
            readOnly: true
            mountPath: /tls
          - name: kserve-provision-location
            readOnly: true
            mountPath: /mnt/models
          - name: lora-pvc-chat
            readOnly: true
            mountPath: /mnt/lora/chat
            subPath: chat
          readinessProbe:
            httpGet:
              path: /health
              port: 8000
              scheme: HTTP
    strategy: {}
- kind: Deployment
  apiVersion: apps/v1
  metadata:
    name: claim-kserve
    namespace: default
    labels:
      app.kubernetes.io/component: llminferenceservice-workload
      app.kubernetes.io/name: claim
      app.kubernetes.io/part-of: llminferenceservice
      kserve.io/component: workload
      llm-d.ai/role: both
  spec:
    selector:
      matchLabels:
        app.kubernetes.io/component: llminferenceservice-workload
        app.kubernetes.io/name: claim
        app.kubernetes.io/part-of: llminferenceservice
        kserve.io/component: workload
        llm-d.ai/role: both
    template:
      metadata:
        labels:
          app.kubernetes.io/component: llminferenceservice-workload
          app.kubernetes.io/name: claim
          app.kubernetes.io/part-of: llminferenceservice
          kserve.io/component: workload
          llm-d.ai/role: both
      spec:
        volumes:
        - name: tls-certs
          secret:
            secretName: claim-kserve-self-signed-certs
        - name: kserve-pvc-source
          persistentVolumeClaim:
            claimName: weights
        containers:
        - name: main
          image: registry.example/engine:1
          command:
          - sh
          - -c
          - 'serve both --name claim --port 8000 --drain 45 '
          ports:
          - containerPort: 8000
            protocol: TCP
          env:
          - name: LOG
            value: info
          resources: {}
          volumeMounts:
          - name: tls-certs
            readOnly: true
            mountPath: /tls
          - name: kserve-pvc-source
            readOnly: true
            mountPath: /mnt/models
            subPath: tiny
          readinessProbe:
            httpGet:
              path: /health
              port: 8000
              scheme: HTTP
    strategy: {}
- kind: Deployment
  apiVersion: apps/v1
  metadata:
    name: downloaded-adapter-kserve
    namespace: default
    labels:
      app.kubernetes.io/component: llminferenceservice-workload
      app.kubernetes.io/name: downloaded-adapter
      app.kubernetes.io/part-of: llminferenceservice
      kserve.io/component: workload
      llm-d.ai/role: both
  spec:
    selector:
      matchLabels:
        app.kubernetes.io/component: llminferenceservice-workload
        app.kubernetes.io/name: downloaded-adapter
        app.kubernetes.io/part-of: llminferenceservice
        kserve.io/component: workload
        llm-d.ai/role: both
    template:
      metadata:
        labels:
          app.kubernetes.io/component: llminferenceservice-workload
          app.kubernetes.io/name: downloaded-adapter
          app.kubernetes.io/part-of: llminferenceservice
          kserve.io/component: workload
          llm-d.ai/role: both
      spec:
        volumes:
        - name: tls-certs
          secret:
            secretName: downloaded-adapter-kserve-self-signed-certs
        - name: kserve-provision-location
          emptyDir: {}
        initContainers:
        - name: storage-initializer
          image: registry.example/download:1
          args:
          - hf://example-org/tiny
          - /mnt/models
          - s3://example-bucket/lora/sql
          - /mnt/lora/sql
          env:
          - name: HF_HUB_ENABLE_HF_TRANSFER
            value: '1'
          - name: HF_XET_HIGH_PERFORMANCE
            value: '1'
          - name: HF_XET_NUM_CONCURRENT_RANGE_GETS
            value: '8'
          resources:
            limits:
              cpu: '1'
              memory: 1Gi
            requests:
              cpu: 100m
              memory: 100Mi
          volumeMounts:
          - name: kserve-provision-location
            mountPath: /mnt
          terminationMessagePolicy: FallbackToLogsOnError
        containers:
        - name: main
          image: registry.example/engine:1
          command:
          - sh
          - -c
          - 'serve both --name downloaded-adapter --port 8000 --drain 45 '
          args:
          - --enable-lora
          - --lora-modules
          - '''{"name":"sql","path":"/mnt/lora/sql"}'''
          - '''{"name":"publishers/default/models/sql","path":"/mnt/lora/sql"}'''
          ports:
          - containerPort: 8000
            protocol: TCP
          env:
          - name: LOG
            value: info
          resources: {}
          volumeMounts:
          - name: tls-certs
            readOnly: true
            mountPath: /tls
          - name: kserve-provision-location
            readOnly: true
            mountPath: /mnt
          readinessProbe:
            httpGet:
              path: /health
              port: 8000
              scheme: HTTP
    strategy: {}
- kind: Service
  apiVersion: v1
  metadata:
    name: car-kserve-workload-svc
    namespace: default
    labels:
      app.kubernetes.io/component: llminferenceservice-workload
      app.kubernetes.io/name: car
      app.kubernetes.io/part-of: llminferenceservice
  spec:
    ports:
    - name: http
      protocol: TCP
      appProtocol: http
      port: 8000
      targetPort: 8000
    selector:
      app.kubernetes.io/name: car
      app.kubernetes.io/part-of: llminferenceservice
      kserve.io/component: workload
    type: ClusterIP
- kind: Service
  apiVersion: v1
  metadata:
    name: claim-adapter-kserve-workload-svc
    namespace: default
    labels:
      app.kubernetes.io/component: llminferenceservice-workload
      app.kubernetes.io/name: claim-adapter
      app.kubernetes.io/part-of: llminferenceservice
  spec:
    ports:
    - name: http
      protocol: TCP
      appProtocol: http
      port: 8000
      targetPort: 8000
    selector:
      app.kubernetes.io/name: claim-adapter
      app.kubernetes.io/part-of: llminferenceservice
      kserve.io/component: workload
    type: ClusterIP
- kind: Service
  apiVersion: v1
  metadata:
    name: claim-kserve-workload-svc
    namespace: default
    labels:
      app.kubernetes.io/component: llminferenceservice-workload
      app.kubernetes.io/name: claim
      app.kubernetes.io/part-of: llminferenceservice
  spec:
    ports:
    - name: http
      protocol: TCP
      appProtocol: http
      port: 8000
      targetPort: 8000
    selector:
      app.kubernetes.io/name: claim
      app.kubernetes.io/part-of: llminferenceservice
      kserve.io/component: workload
    type: ClusterIP
- kind: Service
  apiVersion: v1
  metadata:
    name: downloaded-adapter-kserve-workload-svc
    namespace: default
    labels:
      app.kubernetes.io/component: llminferenceservice-workload
      app.kubernetes.io/name: downloaded-adapter
      app.kubernetes.io/part-of: llminferenceservice
  spec:
    ports:
    - name: http
      protocol: TCP
      appProtocol: http
      port: 8000
      targetPort: 8000
    selector:
      app.kubernetes.io/name: downloaded-adapter
      app.kubernetes.io/part-of: llminferenceservice
      kserve.io/component: workload
    type: ClusterIP
