objects:
- kind: Deployment
  apiVersion: apps/v1
  metadata:
    name: demo-predictor
    namespace: default
    labels:
      app: isvc.demo-predictor
      component: predictor
      serving.kserve.io/inferenceservice: demo
    annotations:
      prometheus.kserve.io/port: '8080'
      serving.kserve.io/deploymentMode: Standard
  spec:
    selector:
      matchLabels:
        app: isvc.demo-predictor
    template:
      metadata:
        name: demo-predictor
        namespace: default
        labels:
          app: isvc.demo-predictor
          component: predictor
          serving.kserve.io/inferenceservice: demo
        annotations:
          prometheus.kserve.io/port: '8080'
          serving.kserve.io/deploymentMode: Standard
      spec:
        volumes:
        - name: mnt-a-x
          image:
            reference: a/b:1
            pullPolicy: IfNotPresent
        - name: kserve-provision-location-1
          emptyDir: {}
        - name: kserve-provision-location-2
          emptyDir: {}
        - name: mnt-d
          emptyDir: {}
        initContainers:
        - name: modelcar-init-1
          image: a/c:1
          args:
          - sh
          - -c
          - 'echo ''Pre-fetching modelcar a/c:1: '' && [ -d /models ] && [ "$$(ls -A /models)" ] && echo ''OK ... Prefetched and valid (/models exists)'' || (echo ''NOK ... Prefetched but modelcar is invalid (/models does not exist or is empty)'' && exit 1)'
          resources:
            limits:
              cpu: 10m
              memory: 15Mi
            requests:
              cpu: 10m
              memory: 15Mi
          terminationMessagePolicy: FallbackToLogsOnError
        - name: modelcar-init-2
          image: q
          args:
          - sh
          - -c
          - 'echo ''Pre-fetching modelcar q: '' && [ -d /models ] && [ "$$(ls -A /models)" ] && echo ''OK ... Prefetched and valid (/models exists)'' || (echo ''NOK ... Prefetched but modelcar is invalid (/models does not exist or is empty)'' && exit 1)'
          resources:
            limits:
              cpu: 10m
              memory: 15Mi
            requests:
              cpu: 10m
              memory: 15Mi
          terminationMessagePolicy: FallbackToLogsOnError
        - name: storage-initializer
          image: registry.example/download:1
          args:
          - weird://a
          - /mnt/d/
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
          - name: mnt-d
            mountPath: /mnt/d/
          terminationMessagePolicy: FallbackToLogsOnError
        containers:
        - name: kserve-container
          image: registry.example/classic:1
          args:
          - --model_name=demo
          - --model_dir=/mnt/models
          env:
          - name: INFERENCE_SERVICE_NAME
            value: demo
          - name: MODEL_INIT_MODE
            value: async
          resources:
            limits:
              cpu: '1'
              memory: 1Gi
            requests:
              cpu: 500m
              memory: 1Gi
          volumeMounts:
          - name: mnt-a-x
            readOnly: true
            mountPath: /mnt/a/x
            subPath: models
          - name: kserve-provision-location-1
            mountPath: /mnt/b c
          - name: kserve-provision-location-2
            mountPath: /mnt/q
          - name: mnt-d
            readOnly: true
            mountPath: /mnt/d/
          readinessProbe:
            tcpSocket:
              port: 8080
            timeoutSeconds: 1
            periodSeconds: 10
            successThreshold: 1
            failureThreshold: 3
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
          imagePullPolicy: IfNotPresent
          securityContext:
            runAsUser: 1010
        - name: transformer-container
          image: i
          env:
          - name: INFERENCE_SERVICE_NAME
            value: demo
          - name: MODEL_INIT_MODE
            value: async
          resources: {}
          volumeMounts:
          - name: mnt-a-x
            readOnly: true
            mountPath: /mnt/a/x
            subPath: models
          - name: kserve-provision-location-1
            mountPath: /mnt/b c
          - name: kserve-provision-location-2
            mountPath: /mnt/q
          - name: mnt-d
            readOnly: true
            mountPath: /mnt/d/
          readinessProbe:
            tcpSocket:
              port: 8080
            timeoutSeconds: 1
            periodSeconds: 10
            successThreshold: 1
            failureThreshold: 3
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
          imagePullPolicy: IfNotPresent
          securityContext:
            runAsUser: 1010
        - name: modelcar-1
          image: a/c:1
          args:
          - sh
          - -c
          - mkdir -p '/mnt/b c' && ln -sf /proc/$$$$/root/models '/mnt/b c/it'\''s' && sleep infinity
          resources:
            limits:
              cpu: 10m
              memory: 15Mi
            requests:
              cpu: 10m
              memory: 15Mi
          volumeMounts:
          - name: kserve-provision-location-1
            mountPath: /mnt/b c
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: FallbackToLogsOnError
          imagePullPolicy: IfNotPresent
          securityContext:
            runAsUser: 1010
        - name: modelcar-2
          image: q
          args:
          - sh
          - -c
          - mkdir -p /mnt/q && ln -sf /proc/$$$$/root/models /mnt/q/z && sleep infinity
          resources:
            limits:
              cpu: 10m
              memory: 15Mi
            requests:
              cpu: 10m
              memory: 15Mi
          volumeMounts:
          - name: kserve-provision-location-2
            mountPath: /mnt/q
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: FallbackToLogsOnError
          imagePullPolicy: IfNotPresent
          securityContext:
            runAsUser: 1010
        restartPolicy: Always
        terminationGracePeriodSeconds: 30
        dnsPolicy: ClusterFirst
        shareProcessNamespace: true
        securityContext: {}
        schedulerName: default-scheduler
    strategy:
      type: RollingUpdate
      rollingUpdate:
        maxUnavailable: 25%
        maxSurge: 25%
    revisionHistoryLimit: 10
    progressDeadlineSeconds: 600
- kind: HorizontalPodAutoscaler
  apiVersion: autoscaling/v2
  metadata:
    name: demo-predictor
    namespace: default
    labels:
      app: isvc.demo-predictor
      component: predictor
      serving.kserve.io/inferenceservice: demo
    annotations:
      prometheus.kserve.io/port: '8080'
      serving.kserve.io/deploymentMode: Standard
  spec:
    scaleTargetRef:
      kind: Deployment
      name: demo-predictor
      apiVersion: apps/v1
    minReplicas: 1
    maxReplicas: 1
    metrics:
    - type: Resource
      resource:
        name: cpu
        target:
          type: Utilization
          averageUtilization: 80
    behavior: {}
- kind: Ingress
  apiVersion: networking.k8s.io/v1
  metadata:
    name: demo
    namespace: default
    annotations:
      modelFormat: sklearn
      serving.kserve.io/deploymentMode: Standard
  spec:
    ingressClassName: istio
    rules:
    - host: demo-default.example.com
      http:
        paths:
        - path: /
          pathType: Prefix
          backend:
            service:
              name: demo-predictor
              port:
                number: 80
    - host: demo-predictor-default.example.com
      http:
        paths:
        - path: /
          pathType: Prefix
          backend:
            service:
              name: demo-predictor
              port:
                number: 80
- kind: Service
  apiVersion: v1
  metadata:
    name: demo-predictor
    namespace: default
    labels:
      app: isvc.demo-predictor
      component: predictor
      serving.kserve.io/inferenceservice: demo
    annotations:
      prometheus.kserve.io/port: '8080'
      serving.kserve.io/deploymentMode: Standard
  spec:
    ports:
    - name: demo-predictor
      protocol: TCP
      port: 80
      targetPort: 8080
    selector:
      app: isvc.demo-predictor
injectedPodTemplates:
  demo-predictor:
    metadata:
      annotations:
        prometheus.kserve.io/port: '8080'
        serving.kserve.io/deploymentMode: Standard
        serving.kserve.io/enable-metric-aggregation: 'false'
        serving.kserve.io/enable-prometheus-scraping: 'false'
      labels:
        app: isvc.demo-predictor
        component: predictor
        serving.kserve.io/inferenceservice: demo
      name: demo-predictor
      namespace: default
    spec:
      containers:
      - args:
        - --model_name=demo
        - --model_dir=/mnt/models
        env:
        - name: INFERENCE_SERVICE_NAME
          value: demo
        - name: MODEL_INIT_MODE
          value: async
        image: registry.example/classic:1
        imagePullPolicy: IfNotPresent
        name: kserve-container
        readinessProbe:
          failureThreshold: 3
          periodSeconds: 10
          successThreshold: 1
          tcpSocket:
            port: 8080
          timeoutSeconds: 1
        resources:
          limits:
            cpu: '1'
            memory: 1Gi
          requests:
            cpu: 500m
            memory: 1Gi
        securityContext:
          runAsUser: 1010
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
        volumeMounts:
        - mountPath: /mnt/a/x
          name: mnt-a-x
          readOnly: true
          subPath: models
        - mountPath: /mnt/b c
          name: kserve-provision-location-1
        - mountPath: /mnt/q
          name: kserve-provision-location-2
        - mountPath: /mnt/d/
          name: mnt-d
          readOnly: true
      - env:
        - name: INFERENCE_SERVICE_NAME
          value: demo
        - name: MODEL_INIT_MODE
          value: async
        image: i
        imagePullPolicy: IfNotPresent
        name: transformer-container
        readinessProbe:
          failureThreshold: 3
          periodSeconds: 10
          successThreshold: 1
          tcpSocket:
            port: 8080
          timeoutSeconds: 1
        resources: {}
        securityContext:
          runAsUser: 1010
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
        volumeMounts:
        - mountPath: /mnt/a/x
          name: mnt-a-x
          readOnly: true
          subPath: models
        - mountPath: /mnt/b c
          name: kserve-provision-location-1
        - mountPath: /mnt/q
          name: kserve-provision-location-2
        - mountPath: /mnt/d/
          name: mnt-d
          readOnly: true
      - args:
        - sh
        - -c
        - mkdir -p '/mnt/b c' && ln -sf /proc/$$$$/root/models '/mnt/b c/it'\''s' && sleep infinity
        image: a/c:1
        imagePullPolicy: IfNotPresent
        name: modelcar-1
        resources:
          limits:
            cpu: 10m
            memory: 15Mi
          requests:
            cpu: 10m
            memory: 15Mi
        securityContext:
          runAsUser: 1010
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: FallbackToLogsOnError
        volumeMounts:
        - mountPath: /mnt/b c
          name: kserve-provision-location-1
      - args:
        - sh
        - -c
        - mkdir -p /mnt/q && ln -sf /proc/$$$$/root/models /mnt/q/z && sleep infinity
        image: q
        imagePullPolicy: IfNotPresent
        name: modelcar-2
        resources:
          limits:
            cpu: 10m
            memory: 15Mi
          requests:
            cpu: 10m
            memory: 15Mi
        securityContext:
          runAsUser: 1010
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: FallbackToLogsOnError
        volumeMounts:
        - mountPath: /mnt/q
          name: kserve-provision-location-2
      dnsPolicy: ClusterFirst
      initContainers:
      - args:
        - sh
        - -c
        - 'echo ''Pre-fetching modelcar a/c:1: '' && [ -d /models ] && [ "$$(ls -A /models)" ] && echo ''OK ... Prefetched and valid (/models exists)'' || (echo ''NOK ... Prefetched but modelcar is invalid (/models does not exist or is empty)'' && exit 1)'
        image: a/c:1
        name: modelcar-init-1
        resources:
          limits:
            cpu: 10m
            memory: 15Mi
          requests:
            cpu: 10m
            memory: 15Mi
        terminationMessagePolicy: FallbackToLogsOnError
      - args:
        - sh
        - -c
        - 'echo ''Pre-fetching modelcar q: '' && [ -d /models ] && [ "$$(ls -A /models)" ] && echo ''OK ... Prefetched and valid (/models exists)'' || (echo ''NOK ... Prefetched but modelcar is invalid (/models does not exist or is empty)'' && exit 1)'
        image: q
        name: modelcar-init-2
        resources:
          limits:
            cpu: 10m
            memory: 15Mi
          requests:
            cpu: 10m
            memory: 15Mi
        terminationMessagePolicy: FallbackToLogsOnError
      - args:
        - weird://a
        - /mnt/d/
        env:
        - name: HF_HUB_ENABLE_HF_TRANSFER
          value: '1'
        - name: HF_XET_HIGH_PERFORMANCE
          value: '1'
        - name: HF_XET_NUM_CONCURRENT_RANGE_GETS
          value: '8'
        image: registry.example/download:1
        name: storage-initializer
        resources:
          limits:
            cpu: '1'
            memory: 1Gi
          requests:
            cpu: 100m
            memory: 100Mi
        terminationMessagePolicy: FallbackToLogsOnError
        volumeMounts:
        - mountPath: /mnt/d/
          name: mnt-d
      restartPolicy: Always
      schedulerName: default-scheduler
      securityContext: {}
      shareProcessNamespace: true
      terminationGracePeriodSeconds: 30
      volumes:
      - image:
          pullPolicy: IfNotPresent
          reference: a/b:1
        name: mnt-a-x
      - emptyDir: {}
        name: kserve-provision-location-1
      - emptyDir: {}
        name: kserve-provision-location-2
      - emptyDir: {}
        name: mnt-d
